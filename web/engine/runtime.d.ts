/** Made by `scripts/runtime/plugin.ts`. */
declare module "virtual:runtime" {
  const files: { name: import("./protocol.ts").RuntimeFile; url: string; size: number }[];
  export default files;
}

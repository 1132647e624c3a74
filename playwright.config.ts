import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests-e2e/browsers.ts";

const port = process.env.STUDIO_PORT ?? "4174";
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "tests-e2e",
  outputDir: `test-results/${port}`,
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 40_000 },
  reporter: "list",
  use: { baseURL, actionTimeout: 40_000, launchOptions: { executablePath: chromiumPath() } },
  projects: [
    { name: "page", testIgnore: ["corpus/**", "model/**", "hosts/**"] },
    { name: "corpus", testDir: "tests-e2e/corpus" },
    { name: "model", testDir: "tests-e2e/model" },
    { name: "hosts", testDir: "tests-e2e/hosts" },
  ],
  webServer: { command: `node scripts/serve.mjs --port ${port}`, url: baseURL },
});

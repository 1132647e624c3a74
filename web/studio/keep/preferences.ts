/** Small settings. A browser may forbid storage altogether, and the Studio must still run. */

type Lifetime = "localStorage" | "sessionStorage";

export function recall(name: string, where: Lifetime = "localStorage"): string | null {
  try {
    return window[where].getItem(name);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string, where: Lifetime = "localStorage"): void {
  try {
    window[where].setItem(name, value);
  } catch (error) {
    console.warn(`${name} lasts only as long as this page.`, error);
  }
}

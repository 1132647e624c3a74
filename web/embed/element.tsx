import { render } from "preact";
import { Session, startEngine } from "../engine/index.ts";
import theme from "../theme.css?inline";
import { AnswerView } from "../views/index.ts";
import views from "../views/views.css?inline";
import host from "./host.css?inline";
import { Status } from "./status.tsx";

const styles = new CSSStyleSheet();
styles.replaceSync(theme + views + host);

/** Draws one answer as its text arrives. All the elements of a page share one engine. */
export class QuantumAnswer extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  #session: Session | undefined;
  /** What to draw again if the element returns to the page. */
  #left = { text: "", ended: false };

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styles];
  }

  /** The answer's state, and the means to cancel, seal and store it. */
  get session(): Session {
    if (!this.#session) {
      this.#session = new Session();
      // The reader did not write this text, so is asked before it does heavy work.
      this.#session.replace(this.#left.text, { ended: this.#left.ended, askFirst: true });
    }
    return this.#session;
  }

  /** Adds the next piece of the text, split anywhere. */
  push(text: string): void {
    if (typeof text !== "string") throw new TypeError("push takes a string; decode bytes first.");
    this.session.push(text);
  }

  /** Ends the text. Resolves when every view is drawn and any receipt has been checked. */
  finish(): Promise<void> {
    this.session.finish();
    return this.session.settled();
  }

  /** Empties it for another answer. */
  clear(): void {
    this.session.replace("", { ended: false, askFirst: true });
  }

  connectedCallback(): void {
    startEngine();
    const { session } = this;
    const content = (
      <>
        <Status session={session} />
        <AnswerView session={session} />
      </>
    );
    render(content, this.#root);
  }

  disconnectedCallback(): void {
    // A list that reorders its items takes them out and puts them back at once.
    queueMicrotask(() => {
      if (this.isConnected || !this.#session) return;
      render(null, this.#root);
      this.#left = { text: this.#session.text, ended: this.#session.hasEnded };
      this.#session.dispose();
      this.#session = undefined;
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "quantum-answer": QuantumAnswer;
  }
}

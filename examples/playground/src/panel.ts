// The text beside the stage: the result, its code, and messages.

import { PRINTED } from "./code.js";
import { byId, element, onClick, setText } from "./dom.js";

export type Detail = readonly [name: string, value: string];

export interface Report {
  readonly headline: string;
  readonly details: readonly Detail[];
  /** JavaScript that gives the same numbers. */
  readonly code: string;
}

export interface Message {
  readonly text: string;
  readonly isError: boolean;
}

/** Each group is named for the class of style.css that colours it. */
const TOKEN = new RegExp([
  `(?<printed>${PRINTED}.*)`,
  "(?<comment>//.*)",
  String.raw`(?<string>"(?:\\.|[^"\\])*")`,
  String.raw`(?<keyword>\b(?:async|await|const|else|for|from|function|if|import|let|new|of|return|true)\b(?![(:]))`,
  String.raw`(?<number>\b\d[\d.]*)`,
  String.raw`\w+|[^\w"/]+|.`,
].join("|"), "g");

function highlight(code: string): (Node | string)[] {
  return [...code.matchAll(TOKEN)].map(({ 0: text, groups = {} }) => {
    const className = Object.keys(groups).find((name) => groups[name]);
    return className ? element("span", { className }, text) : text;
  });
}

export function showReport({ headline, details, code }: Report): void {
  setText("headline", headline);
  byId("details", HTMLElement).replaceChildren(
    ...details.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );
  const listing = byId("code", HTMLElement);
  if (listing.textContent === code) return;
  listing.replaceChildren(...highlight(code));
  setText("copy", "Copy");
}

/** Replaces those that are shown. */
export function showMessages(messages: readonly Message[]): void {
  const notice = byId("notice", HTMLElement);
  notice.hidden = messages.length === 0;
  byId("messages", HTMLElement).replaceChildren(
    ...messages.map(({ text, isError }) => element("li", { className: isError ? "error" : "" }, text)),
  );
  notice.scrollIntoView({ block: "nearest" });
}

/** `what` went wrong, because of an error or a text. */
export function failure(what: string, cause: unknown): Message {
  return { text: `${what}: ${cause instanceof Error ? cause.message : String(cause)}.`, isError: true };
}

async function copyCode(): Promise<void> {
  const listing = byId("code", HTMLElement);
  try {
    await navigator.clipboard.writeText(listing.textContent);
    setText("copy", "Copied");
  } catch {
    // A page has no clipboard over plain HTTP, as when a phone opens it from another computer.
    getSelection()?.selectAllChildren(listing);
    setText("copy", "Selected");
  }
}

export function listenToPanel(): void {
  onClick("dismiss", () => showMessages([]));
  onClick("copy", () => void copyCode());
}

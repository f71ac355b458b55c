import { useLayoutEffect, useRef } from "preact/hooks";

/** Text that folds away. */
export const Derivation = ({ type, title, text }: { type: string; title: string; text: string }) => (
  <details class={type === "mistake" ? "derivation mistake" : "derivation"}>
    <summary>{type === "mistake" ? ["Common mistake", title].filter(Boolean).join(": ") : title}</summary>
    <Prose html={text} />
  </details>
);

/** Typeset text. `values` fill its blanks as plain text. */
export function Prose({ html, values }: { html: string; values?: Record<string, string> }) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const blank of root.current?.querySelectorAll<HTMLElement>("[data-fill]") ?? []) {
      blank.textContent = values?.[blank.dataset.fill ?? ""] ?? "…";
    }
  }, [html, values]);
  return <div ref={root} class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

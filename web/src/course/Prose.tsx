import { useLayoutEffect, useRef } from "preact/hooks";
import { useStore } from "../state/store";

/** Text that folds away. */
export const Derivation = ({ title, text }: { title: string; text: string }) => (
  <details class="derivation">
    <summary>{title}</summary>
    <Prose html={text} />
  </details>
);

/** Typeset text. Its `set:` links change the figure beside it, and `values` fill its blanks as plain text. */
export function Prose({ html, values }: { html: string; values?: Record<string, string> }) {
  const store = useStore();
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const blank of root.current?.querySelectorAll<HTMLElement>("[data-fill]") ?? []) {
      blank.textContent = values?.[blank.dataset.fill ?? ""] ?? "…";
    }
    for (const button of root.current?.querySelectorAll<HTMLElement>("[data-set]") ?? []) {
      button.onclick = () => {
        store.change(Object.fromEntries(new URLSearchParams(button.dataset.set)));
        button.closest(".step")?.querySelector(".live")?.scrollIntoView({ block: "nearest" });
      };
    }
  }, [html, values]);
  return <div ref={root} class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

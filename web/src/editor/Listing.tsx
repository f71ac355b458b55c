/** Source to read. Unlike the editor's, all its lines are in the page, so the browser's search finds them. */
import { pythonLanguage } from "@codemirror/lang-python";
import { highlightCode } from "@lezer/highlight";
import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import { highlighter } from "./highlight";
import "./editor.css";

function linesOf(source: string): ComponentChild[][] {
  const lines: ComponentChild[][] = [[]];
  const put = (text: string, kind: string) =>
    lines[lines.length - 1].push(kind ? <span class={kind}>{text}</span> : text);
  highlightCode(source, pythonLanguage.parser.parse(source), highlighter, put, () => lines.push([]));
  return lines;
}

export function Listing({ path, text }: { path: string; text: string }) {
  const lines = useMemo(() => linesOf(text.trimEnd()), [text]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section key={path} class="code listing" tabIndex={0} aria-label={path}>
      <pre data-source={path}>
        {lines.map((pieces, line) => (
          <code key={line}>
            {pieces}
            {"\n"}
          </code>
        ))}
      </pre>
    </section>
  );
}

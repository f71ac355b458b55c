import { tagHighlighter, tags } from "@lezer/highlight";

/** The classes that editor.css colours. */
export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "token-keyword" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.comment, class: "token-comment" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    class: "token-definition",
  },
]);

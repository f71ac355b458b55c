/** The definition of a marked term. It shows while a mouse rests on the term, and stays after a click, a tap or Enter. */
import "./glossary.css";
import pages from "virtual:course";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { linkToSection, type Term } from "./lessons";
import { Prose } from "./Prose";

/** Time to pass over a term without opening it, and to move from the term to its definition. */
const HOVER_MS = 300;
const EDGE_PX = 8;

export const WhereExplained = ({ term }: { term: Term }) => (
  <a href={linkToSection(term.lesson, term.section)}>
    {pages.find(({ slug }) => slug === term.lesson)?.title}
  </a>
);

/** Below the term where there is room, and always within the screen's width. */
function placeBy(word: HTMLElement, card: HTMLElement): void {
  const { left, top, bottom } = word.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - card.offsetWidth - EDGE_PX;
  const fitsBelow = bottom + card.offsetHeight + EDGE_PX < innerHeight;
  card.style.left = `${Math.max(EDGE_PX, Math.min(left, furthest))}px`;
  card.style.top = `${scrollY + (fitsBelow ? bottom + EDGE_PX / 2 : top - card.offsetHeight - EDGE_PX / 2)}px`;
}

export function Definitions({ terms }: { terms: Term[] }) {
  const [open, setOpen] = useState<{ word: HTMLElement; stays: boolean }>();
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let timer: number | undefined;
    const wordAt = (event: Event) => (event.target as Element).closest<HTMLElement>("[data-term]");
    const isInCard = (event: Event) => card.current?.contains(event.target as Node);
    const hover = (event: PointerEvent) => {
      clearTimeout(timer);
      const word = wordAt(event);
      if (event.pointerType !== "mouse" || open?.stays || isInCard(event) || word === open?.word) return;
      timer = window.setTimeout(() => setOpen(word ? { word, stays: false } : undefined), HOVER_MS);
    };
    const press = (event: Event) => {
      clearTimeout(timer);
      const word = wordAt(event);
      if (isInCard(event) && !(event.target as Element).closest("a")) return;
      setOpen(word && !(open?.stays && word === open.word) ? { word, stays: true } : undefined);
    };
    const onKey = (event: KeyboardEvent) => {
      if (wordAt(event) && ["Enter", " "].includes(event.key)) {
        event.preventDefault();
        return press(event);
      }
      // The card is at the end of the page, so Tab out of it must go on from the term.
      const leaves =
        event.key === "Tab" && isInCard(event) && (event.shiftKey || event.target !== card.current);
      if (event.key !== "Escape" && !leaves) return;
      if (open?.stays) open.word.focus();
      setOpen(undefined);
    };
    if (open && card.current) placeBy(open.word, card.current);
    if (open?.stays) card.current?.focus({ preventScroll: true });
    const stop = new AbortController();
    addEventListener("pointerover", hover, stop);
    addEventListener("click", press, stop);
    addEventListener("keydown", onKey, stop);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [open]);
  if (!open) return null;
  const term = terms[Number(open.word.dataset.term)];
  return (
    <div ref={card} class="definition" role="dialog" aria-label={term.name} tabIndex={-1}>
      <strong>{term.name}</strong>
      <Prose html={term.means} />
      <p class="explained">
        Lesson: <WhereExplained term={term} />
      </p>
    </div>
  );
}

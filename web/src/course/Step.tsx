/** One idea: text in the reading column, and its figure beside it. On a phone the figure keeps its place in the text. */
import { useKeptStore } from "../state/returning";
import { StoreContext } from "../state/store";
import { CodeSample } from "./CodeSample";
import { useDock } from "./dock";
import { LiveFigure, restart } from "./LiveFigure";
import { type Block, linkToSection, type Section } from "./lessons";
import { Derivation, Prose } from "./Prose";
import { Question } from "./Question";

export function Step({ slug, sections, index }: { slug: string; sections: Section[]; index: number }) {
  const section = sections[index];
  const figure = section.blocks.find((block) => block.type === "figure");
  const store = useKeptStore(`figure.${index}`, figure?.settings ?? {});
  const [dock, show] = useDock();
  const numberOf = (block: Block) =>
    sections
      .flatMap(({ blocks }) => blocks)
      .filter(({ type }) => type === block.type)
      .indexOf(block) + 1;
  const draw = (block: Block) => {
    if (block.type === "text") return <Prose html={block.text} />;
    if (block.type === "code")
      return <CodeSample name={`lesson/${slug}/${numberOf(block)}`} source={block.source} />;
    if (block.type === "question") return <Question question={block} number={numberOf(block)} />;
    return block.type === "figure" ? null : <Derivation {...block} />;
  };
  // A sentence's numbers hold for the starting settings, whatever the reader has moved since.
  const followButton = (event: MouseEvent) => {
    const button = (event.target as Element).closest<HTMLElement>("[data-set]");
    const drawing = button?.closest(".step")?.querySelector(":scope > .live");
    if (!button || !figure || !drawing) return;
    restart(store, figure, Object.fromEntries(new URLSearchParams(button.dataset.set)));
    show(drawing, button);
  };
  const nextRequired = sections.slice(index).find(({ optional }) => !optional);
  const cut = figure ? section.blocks.indexOf(figure) : section.blocks.length;
  return (
    <StoreContext.Provider value={store}>
      {/* biome-ignore lint/a11y: the clicks come from buttons inside, which the keyboard presses too. */}
      <section class="step" data-section={section.anchor} onClick={followButton}>
        <div class="passage">
          {section.title && (
            <h2>
              <a class="anchor" href={linkToSection(slug, section.anchor)}>
                {section.title}
              </a>
            </h2>
          )}
          {section.optional && (
            <p class="optional-note">
              Optional section.{" "}
              {nextRequired && <a href={linkToSection(slug, nextRequired.anchor)}>Skip it</a>}
            </p>
          )}
          {section.blocks.slice(0, cut).map(draw)}
        </div>
        {figure && <LiveFigure figure={figure} dock={dock} />}
        {dock && <div class="dock-place" style={{ height: `${dock.height}px` }} />}
        <div class="passage">{section.blocks.slice(cut).map(draw)}</div>
      </section>
    </StoreContext.Provider>
  );
}

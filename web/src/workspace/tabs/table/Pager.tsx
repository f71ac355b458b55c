import type { Page } from "../../../engine/messages";
import { Icon } from "../../../ui/Icon";

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function Pager({ page, noun, onPage }: { page: Page; noun: string; onPage(index: number): void }) {
  const { index, count, start, stop, total } = page;
  if (count === 1) return <span class="count">{counted(total, noun)}</span>;
  const button = (name: "first" | "previous" | "next" | "last", to: number) => {
    const isUseless = to === index || to < 0 || to >= count;
    return (
      <button
        type="button"
        class="quiet"
        aria-label={`${name[0].toUpperCase()}${name.slice(1)} ${noun}s`}
        aria-disabled={isUseless}
        onClick={() => isUseless || onPage(to)}
      >
        <Icon name={name} />
      </button>
    );
  };
  return (
    <div class="pager">
      {button("first", 0)}
      {button("previous", index - 1)}
      <span class="count" aria-live="polite">
        {`${(start + 1).toLocaleString("en")}–${stop.toLocaleString("en")} of ${counted(total, noun)}`}
      </span>
      {button("next", index + 1)}
      {button("last", count - 1)}
    </div>
  );
}

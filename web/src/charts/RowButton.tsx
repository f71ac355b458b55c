/** What lets a line of a table be pressed: anywhere with the pointer, and on its button with the keyboard. */
import type { ComponentChildren } from "preact";
import type { Interaction } from "./interaction";

export type RowInteraction = Pick<Interaction, "onRow" | "litRow">;

/** Selecting a cell's text is no press. */
export function pressableRow(row: number | undefined, { onRow, litRow }: RowInteraction) {
  if (row === undefined || !onRow) return {};
  return {
    class: row === litRow ? "pressable lit-row" : "pressable",
    onClick: (event: MouseEvent) => (event.detail === 0 || !getSelection()?.toString()) && onRow(row),
  };
}

export const RowButton = ({ children }: { children: ComponentChildren }) => (
  <button type="button" class="row-button" title="Why this prediction">
    {children}
  </button>
);

import type { Changes, Handle, Layer } from "../engine/messages";

export type Focus = { x: number; y: number } | { node: number };

/** How a picture answers the user, and what is lit in it. All are optional: a picture can be a still. */
export interface Interaction {
  onPick?(pick: Changes): void;
  onDrag?(handle: Handle, x: number, y: number): void;
  onFocus?(focus: Focus | undefined): void;
  /** A point or a line of a list that is a row of the data was pressed. */
  onRow?(row: number): void;
  litRow?: number;
  litLayers?: Layer[];
  litNodes?: number[];
}

import type { Changes, Handle, Layer } from "../engine/messages";

export type Focus = { x: number; y: number } | { node: number };

/** How a picture answers the user, and what is lit in it. All are optional: a picture can be a still. */
export interface Interaction {
  onPick?(pick: Changes): void;
  onDrag?(handle: Handle, x: number, y: number): void;
  onFocus?(focus: Focus | undefined): void;
  litLayers?: Layer[];
  litNodes?: number[];
}

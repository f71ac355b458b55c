/** The drawing in the surrounding store, with the tool in hand and what can be undone. */
import { batch, signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { type Changes, type Store, useStore } from "../../../state/store";
import { CLASSES, type Frame, fitInALink, MOST_POINTS, pointsIn } from "./points";

export type Tool = "add" | "spray" | "move" | "erase";
const MOST_UNDOS = 100;

export class Editor {
  readonly tool = signal<Tool>("add");
  /** The class of new points; empty for none. */
  readonly label = signal(CLASSES[0]);
  readonly past = signal<string[]>([]);
  readonly future = signal<string[]>([]);
  /** Why the last edit was not made. */
  readonly refusal = signal("");
  private lastWritten: string;
  private strokes = 0;
  private isStrokeSaved = false;

  constructor(private readonly store: Store) {
    this.lastWritten = this.text;
  }

  get text(): string {
    return this.store.settings.value["data.points"] ?? "";
  }

  get points(): string[] {
    return pointsIn(this.text);
  }

  get isCurve(): boolean {
    return this.store.settings.value["data.task"] === "regression";
  }

  /** The edits from here to the next call are undone as one. */
  beginStroke(): void {
    this.strokes++;
    this.isStrokeSaved = false;
  }

  /** Tells whether the drawing now holds these points. The `frame` is written down, so that it stays still. */
  edit(points: string[], frame?: Frame): boolean {
    const text = points.join(";");
    const fits = fitInALink(points);
    this.refusal.value = fits
      ? ""
      : `This drawing is full: a link holds ${MOST_POINTS.toLocaleString("en")} points at most. Erase some first.`;
    if (!fits || text === this.text) return fits;
    batch(() => {
      if (!this.isStrokeSaved) this.past.value = [...this.past.value, this.text].slice(-MOST_UNDOS);
      this.isStrokeSaved = true;
      this.future.value = [];
      this.write(text, frame && { "view.frame": [...frame.x.domain, ...frame.y.domain].join(",") });
    });
    return true;
  }

  clear = (): void => {
    this.beginStroke();
    this.edit([]);
  };

  undo = (): void => this.travel(this.past, this.future);

  redo = (): void => this.travel(this.future, this.past);

  /** Another link, or Back, has brought another drawing, which earlier edits do not belong to. */
  forgetIfReplaced(): void {
    if (this.text === this.lastWritten) return;
    this.lastWritten = this.text;
    this.past.value = [];
    this.future.value = [];
    this.refusal.value = "";
  }

  /** The keys that work wherever the focus is in the drawing or its tools. */
  onShortcut = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && (key === "y" || key === "z")) (key === "y" || event.shiftKey ? this.redo : this.undo)();
    else if (!isCommand && !event.altKey && /^[0-6]$/.test(key)) this.chooseLabel(CLASSES[+key - 1] ?? "");
    else return;
    event.preventDefault();
  };

  /** Whoever picks a class wants to draw with it. */
  chooseLabel(label: string): void {
    this.label.value = label;
    if (this.tool.value !== "spray") this.tool.value = "add";
  }

  private travel(from: Editor["past"], to: Editor["past"]): void {
    const text = from.value.at(-1);
    if (text === undefined) return;
    this.beginStroke();
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.text];
      this.refusal.value = "";
      this.write(text);
    });
  }

  private write(text: string, more?: Changes): void {
    this.lastWritten = text;
    this.store.change({ ...more, "data.points": text || null }, `stroke ${this.strokes}`);
  }
}

export function useEditor(): Editor {
  const store = useStore();
  const editor = useMemo(() => new Editor(store), [store]);
  useLayoutEffect(() => editor.forgetIfReplaced(), [editor.text]);
  return editor;
}

/** What pyml/workbench/calls/table_preview returns. */
import type { Menu } from "../../shared/ReadingMenu";
import type { Cure } from "../../shared/results";

export interface Page {
  index: number;
  count: number;
  start: number;
  stop: number;
  total: number;
}

export interface Column {
  name: string;
  kind: string;
  profile: { gaps: number; bars: { label: string; count: number }[]; extent: string; middle: string };
  menus: Menu[];
}

export interface Columns {
  page: Page;
  columns: Column[];
  found: string[];
}

export interface Rows {
  page: Page;
  place_title: string;
  places: number[];
  columns: string[];
  cells: (string | null)[][];
}

export interface Note {
  index: number;
  text: string;
  cures: Cure[];
  lines: number[];
  line_count: number;
  row_count: number;
}

export interface Reading {
  page: Page;
  notes: Note[];
  joint_cures: Cure[];
  menus: Menu[];
  skip_rows: number;
  skip_lines: number[];
}

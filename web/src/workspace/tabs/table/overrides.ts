/**
 * Edits of the settings that hold JSON: the lists of columns, and the reader's overrides by column.
 * Each starts from the settings as they are now, so quick clicks add up while Python is still reading.
 */
import type { Changes, Settings } from "../../../state/store";

/** Like Python, this takes text that is not JSON for itself. */
export function parsed(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}

export const asList = (value: unknown): unknown[] =>
  value === undefined || value === null ? [] : [value].flat();

const asSetting = (list: unknown[]) => (list.length > 0 ? JSON.stringify(list) : null);

export const namesIn = (settings: Settings, key: "data.drop" | "data.keep") =>
  asList(parsed(settings[key])).map(String);

/** A column that is ticked is used even if it looks like an id. */
export function using(settings: Settings, names: string[], isUsed: boolean): Changes {
  const chosen = new Set(names);
  const list = (key: "data.drop" | "data.keep", gains: boolean) =>
    asSetting([...namesIn(settings, key).filter((name) => !chosen.has(name)), ...(gains ? names : [])]);
  return { "data.drop": list("data.drop", !isUsed), "data.keep": list("data.keep", isUsed) };
}

const OTHER_COLUMNS = "*";

/** An override such as `read.kinds`, which holds one value for all columns or one for each of some. */
export class ByColumn {
  private readonly values: Map<string, unknown>;

  constructor(
    settings: Settings,
    private readonly key: string,
    private readonly columns: string[],
  ) {
    const given = parsed(settings[key]) ?? {};
    const isShared = typeof given !== "object" || Array.isArray(given);
    const named = new Map<string, unknown>(isShared ? [] : Object.entries(given));
    const shared = isShared ? given : columns.includes(OTHER_COLUMNS) ? undefined : named.get(OTHER_COLUMNS);
    if (shared !== undefined) named.delete(OTHER_COLUMNS);
    const others = shared === undefined ? [] : columns.map((name) => [name, shared] as const);
    this.values = new Map([...others, ...named]);
  }

  of(name: string): unknown {
    return this.values.get(name);
  }

  /** `undefined` leaves a column to the reader's guess. */
  changing(names: string[], change: (value: unknown) => unknown): Changes {
    const values = new Map(this.values);
    for (const name of names) values.set(name, change(values.get(name)));
    const entries = [...values].filter(([, value]) => value !== undefined);
    const texts = new Set(entries.map(([, value]) => JSON.stringify(value)));
    const isShared = entries.length === this.columns.length && texts.size === 1;
    const text = isShared ? [...texts][0] : JSON.stringify(Object.fromEntries(entries));
    return { [this.key]: entries.length > 0 ? text : null };
  }
}

/** A setting holds few brackets, and the reader takes a lone value for a list of one. */
export const compact = (list: unknown[]) => (list.length > 1 ? list : list[0]);

/** How one column of a file is read: the guesses made for it, and the values that mean a gap. */
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { ProfiledColumn } from "../../../engine/messages";
import { useStore } from "../../../state/store";
import { Icon } from "../../../ui/Icon";
import { ReadingMenu } from "../../shared/ReadingMenu";
import { asList, ByColumn, compact } from "./overrides";

interface Props {
  column: ProfiledColumn;
  /** Every column of the table. */
  names: string[];
  onClose(): void;
}

export function ColumnChoices({ column: { name, menus }, names, onClose }: Props) {
  const id = useId();
  const store = useStore();
  const input = useRef<HTMLInputElement>(null);
  const override = (key: string) => new ByColumn(store.settings.value, key, names);
  const missing = override("read.missing");
  const without = (values: unknown, text: string) => asList(values).filter((own) => String(own) !== text);
  const declare = (columns: string[]) => {
    const text = input.current?.value.trim();
    if (!input.current || !text) return input.current?.focus();
    input.current.value = "";
    store.change(missing.changing(columns, (values) => compact([...without(values, text), text])));
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    declare([name]);
  };
  useLayoutEffect(() => input.current?.focus(), []);
  return (
    <section class="column-choices" aria-label={`How ${name} is read`}>
      <h3>{name}</h3>
      <form onSubmit={onSubmit}>
        <label for={id}>Read as missing</label>
        <input
          ref={input}
          id={id}
          type="text"
          data-param="read.missing"
          placeholder="such as -200"
          autocomplete="off"
        />
        <button type="submit">In this column</button>
        <button type="button" onClick={() => declare(names)}>
          In every column
        </button>
      </form>
      <div class="chips">
        {asList(missing.of(name))
          .map(String)
          .map((text) => (
            <button
              key={text}
              type="button"
              aria-label={`Stop reading ${text} as missing`}
              onClick={() =>
                store.change(missing.changing([name], (values) => compact(without(values, text))))
              }
            >
              {text}
              <Icon name="remove" />
            </button>
          ))}
      </div>
      {menus.map((menu) => (
        <ReadingMenu
          key={menu.setting}
          menu={menu}
          onChoose={(value) => store.change(override(menu.setting).changing([name], () => JSON.parse(value)))}
        />
      ))}
      <button type="button" class="quiet close" aria-label="Close" onClick={onClose}>
        <Icon name="remove" />
      </button>
    </section>
  );
}

import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  start: string | undefined;
  /** The text of the button that submits. */
  action: string;
  onSubmit(text: string): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** One line of text, and the button that submits it. */
export function AnswerForm({ label, start, action, onSubmit, children }: Props) {
  return (
    <form
      class="answer"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(String(new FormData(event.currentTarget).get("answer")));
      }}
    >
      <input
        name="answer"
        defaultValue={start}
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        required
      />
      <button type="submit" class="primary">
        {action}
      </button>
      {children}
    </form>
  );
}

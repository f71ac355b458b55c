import type { ComponentChildren } from "preact";

interface Props {
  onFiles(files: File[]): void;
  /** The attribute by which tests and embedding pages find the input. */
  handle: `data-${string}`;
  title?: string;
  multiple?: boolean;
  children: ComponentChildren;
}

export function FileButton({ onFiles, handle, title, multiple, children }: Props) {
  return (
    <label class="button" title={title}>
      {children}
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        {...{ [handle]: true }}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Otherwise the same file, mended meanwhile, could not be picked again.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

import { openFiles } from "../../state/openAttempt";
import { FileButton } from "../../ui/FileButton";

export function OpenFile() {
  return (
    <FileButton
      handle="data-open"
      title="CSV, text, Excel, ODS or a project. You can also drop a file anywhere, or paste cells."
      onFiles={openFiles}
    >
      Open a file
    </FileButton>
  );
}

import { EngineError } from "../../../engine/client";
import { sourceText } from "../../../engine/sandbox/runner";
import { useWork } from "../../../state/query";

/** A file of the package. Its `text` is undefined if there is no such file. */
export function useSourceText(path: string | undefined) {
  return useWork(path, async () => {
    const text = await sourceText(path ?? "").catch(({ message }: Error) => {
      throw new EngineError({ kind: "download", message });
    });
    return { path: path ?? "", text };
  });
}

/** Code that the reader can edit and run. The editor loads when a lesson has a sample. */
import { Lazy } from "../ui/Lazy";

/** `name` is where the reader's edits are stored. */
export function CodeSample({ name, source }: { name: string; source: string }) {
  const load = async () => {
    const { Sample } = await import("../editor/Sample");
    return { default: () => <Sample name={name} source={source} /> };
  };
  // The room is kept meanwhile, so that the text below does not move.
  return (
    <div class="sample" style={{ "--lines": source.split("\n").length }}>
      <Lazy key={name} load={load} />
    </div>
  );
}

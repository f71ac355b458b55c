import type { ComponentChildren } from "preact";
import type { Homework } from "../../engine/messages";
import { type Query, useQuery } from "../../state/query";
import type { Settings } from "../../state/store";
import { BootStatus } from "../../ui/Progress";
import { Trouble } from "../../workspace/shared/Trouble";
import { course } from "./assignment";

/** Stands in for a page until a call has its result. */
export function Waiting({ query }: { query: Query<unknown> }) {
  return (
    <main class="course homework">
      <BootStatus />
      <Trouble query={query} />
    </main>
  );
}

/** Shows its children once Python has read the link, or else why it could not. */
export function Opened({
  link,
  children,
}: {
  link: Settings;
  children(homework: Homework): ComponentChildren;
}) {
  const opened = useQuery("open_homework", { link, course });
  return opened.value ? children(opened.value) : <Waiting query={opened} />;
}

export function Notices({ texts }: { texts: string[] }) {
  return texts.map((text) => (
    <p key={text} class="notice">
      {text}
    </p>
  ));
}

import type { ComponentChildren } from "preact";
import { Figure } from "../../charts/Figure";
import type { Focus } from "../../charts/interaction";
import type { Picture } from "../../engine/messages";
import { type Query, useQuery } from "../../state/query";
import { Field } from "../controls/Field";
import { SaveMenu } from "../export/SaveMenu";
import { useExplaining } from "../shared/explaining";
import { useFit, useProbe } from "../shared/fit";
import { Cures, Trouble } from "../shared/Trouble";

interface CardProps {
  kind: string;
  /** A string becomes the card's heading. */
  title: ComponentChildren;
  query: Query<Picture>;
}

/** A picture with its title, its own controls and its Save menu. The old one stays, dimmed, until the new one is in. */
export function Card({ kind, title, query }: CardProps) {
  const { interaction, focus } = useFit();
  const litNodes = useProbe()?.nodes;
  const explaining = useExplaining();
  const picture = query.value;
  // Only a node means something outside its own picture; a place on these axes does not.
  const onFocus = (target: Focus | undefined) => {
    focus.value = target && "node" in target ? target : undefined;
  };
  return (
    <section class={query.isStale ? "card stale" : "card"}>
      <div class="card-top">
        {typeof title === "string" ? <h3>{title}</h3> : title}
        {picture && <SaveMenu />}
      </div>
      {picture && picture.controls.length > 0 && (
        <div class="card-controls">
          {picture.controls.map(
            (control) => control.type !== "members" && <Field key={control.key} control={control} compact />,
          )}
        </div>
      )}
      {picture && (
        <Figure
          kind={kind}
          picture={picture}
          {...interaction}
          {...explaining}
          onFocus={onFocus}
          litNodes={litNodes}
        />
      )}
      {picture?.actions && <Cures cures={picture.actions} />}
      <Trouble query={query} />
    </section>
  );
}

/** One of the pictures that the fit offers. */
export function PictureCard({
  kind,
  title,
  background,
}: Omit<CardProps, "query"> & { background?: boolean }) {
  const { settled } = useFit();
  const query = useQuery("picture", settled && { settings: settled, kind }, background);
  return <Card kind={kind} title={title} query={query} />;
}

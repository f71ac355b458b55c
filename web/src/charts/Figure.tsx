/** Any picture, with its legend and caption. */
import type { ComponentChildren } from "preact";
import type { Picture } from "../engine/messages";
import { Caption } from "./Caption";
import { CardsChart } from "./CardsChart";
import { GalleryChart } from "./GalleryChart";
import { GridChart } from "./GridChart";
import type { Scales } from "./Grips";
import type { Interaction } from "./interaction";
import { Legend } from "./Legend";
import { PlotChart } from "./PlotChart";
import { TreeChart } from "./TreeChart";

interface Props extends Interaction {
  kind: string;
  picture: Picture;
  over?(scales: Scales): ComponentChildren;
}

function Chart({ picture, ...interaction }: Omit<Props, "kind">) {
  switch (picture.type) {
    case "plot":
      return <PlotChart plot={picture} {...interaction} />;
    case "grid":
      return <GridChart grid={picture} {...interaction} />;
    case "tree":
      return <TreeChart tree={picture} {...interaction} />;
    case "cards":
      return <CardsChart picture={picture} {...interaction} />;
    case "gallery":
      return <GalleryChart gallery={picture} />;
  }
}

export function Figure({ kind, ...props }: Props) {
  const { legend, ramp, caption, hint } = props.picture;
  return (
    <figure class="figure" data-view={kind}>
      <Legend legend={legend} ramp={ramp} />
      <Chart {...props} />
      {(caption || hint) && <Caption text={caption} hint={hint} />}
    </figure>
  );
}

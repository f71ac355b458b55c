/** The main picture, timeline and scores of a user's code, outside the workspace. */
import { FitProvider } from "../../shared/fit";
import { Scores } from "../../stage/Scores";
import { Stage } from "../../stage/Stage";
import { Timeline } from "../../stage/Timeline";
import type { UserModel } from "./userModel";

/** It follows the settings of the surrounding store. Without `code`, it shows the library's model. */
export function CodePicture({ code }: { code?: UserModel }) {
  return (
    <FitProvider code={code}>
      <Stage />
      <Timeline />
      <Scores />
    </FitProvider>
  );
}

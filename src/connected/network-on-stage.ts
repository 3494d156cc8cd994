import type { Setup } from "../experiment/schema";
import { useProject, useView } from "../store/page";
import { PICTURES, type ViewState } from "../store/project/view";

/** Under the editor there is room for one row, and a lesson's pictures must stay in view. */
export const isStageLow = ({ editing, lesson }: ViewState): boolean => editing && lesson !== null;

const isPlaneNetwork = ({ problem, model }: Setup): boolean =>
  model?.kind === "network" && !problem.forecast && problem.features.length === 2;

/**
 * On two features, each unit of a network is a picture, which says more than a slice of the landscape does. So on a
 * whole stage the diagram takes the landscape's place, and that becomes a tab.
 */
export function useIsNetworkOnStage(): boolean {
  const isWhole = useView(
    (view) => !isStageLow(view) && PICTURES.every((each) => view.embed?.includes(each) ?? true),
  );
  return useProject(({ experiment }) => isPlaneNetwork(experiment)) && isWhole;
}

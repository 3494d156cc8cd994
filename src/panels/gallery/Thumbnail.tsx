import { ChartLine, Table2 } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Project, SampleId } from "../../experiment/project";
import { SAMPLES } from "../../experiment/samples";
import { library } from "../../store/page";
import type { SurfaceSettings } from "../../training/surfaces/frame";
import { fillAt } from "../../ui/chart/ground-colours";
import { strokeOf, strokeOfAnswer } from "../../ui/strokes";
import { drawSample, drawSurface, SIDE } from "./drawings";

const VIEW = `0 0 ${SIDE} ${SIDE}`;

/** The user's own files may be too large to read for a picture, so they get a sign of their kind. */
export function Thumbnail({ project }: { project: Project | null }): ReactNode {
  if (project?.experiment.surface) return <SurfacePicture surface={project.experiment.surface} />;
  if (project?.source.kind === "sample") return <SamplePicture id={project.source.id} />;
  return project?.experiment.problem.forecast ? <ChartLine /> : <Table2 />;
}

function SurfacePicture({ surface }: { surface: SurfaceSettings }): ReactNode {
  const paths = useMemo(() => drawSurface(surface), [surface]);
  return (
    <svg className="drawing" viewBox={VIEW} aria-hidden fillRule="evenodd">
      <rect width={SIDE} height={SIDE} {...fillAt(1)} />
      {paths.map((path, k) => <path key={k} d={path} {...fillAt(k / paths.length)} />).reverse()}
    </svg>
  );
}

function SamplePicture({ id }: { id: SampleId }): ReactNode {
  const [paths, setPaths] = useState<string[]>([]);
  useEffect(() => {
    library
      .sample(id)
      .then(async ({ files }) => setPaths(drawSample(await files[0].text(), SAMPLES[id].thumbnail)))
      // A sample that cannot be loaded says so when it is chosen.
      .catch(() => {});
  }, [id]);
  return (
    <svg
      className="drawing"
      viewBox={VIEW}
      aria-hidden
      fill="none"
      strokeWidth={1.1}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      {paths.map((path, k) => (
        <path
          key={path}
          d={path}
          stroke={(paths.length > 1 ? strokeOfAnswer(k, paths.length > 2) : strokeOf(0)).color}
        />
      ))}
    </svg>
  );
}

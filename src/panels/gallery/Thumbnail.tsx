import { ChartLine, Table2 } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Project, SampleId } from "../../experiment/project";
import { SAMPLES } from "../../experiment/samples";
import { library } from "../../store/page";
import type { SurfaceSettings } from "../../training/surfaces/frame";
import { strokeOf } from "../../ui/strokes";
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
    <svg
      className="drawing"
      viewBox={VIEW}
      aria-hidden
      fill="var(--accent)"
      fillOpacity={0.2}
      fillRule="evenodd"
    >
      {[...new Set(paths)].map((path) => (
        <path key={path} d={path} />
      ))}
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
        <path key={path} d={path} stroke={strokeOf(k).color} />
      ))}
    </svg>
  );
}

import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { LESSONS } from "../../lessons";
import type { Lesson } from "../../lessons/lesson";
import { goToStep, keepLessonWork, leaveLesson, startLesson, usePlayer } from "../../lessons/player";
import { downloadCourse } from "../../store/opening/files";
import { CourseHelp } from "../../ui/CourseHelp";
import { Button, ErrorText, FileButton, IconButton } from "../../ui/controls";
import { useAttempt } from "../../ui/use-attempt";
import { Cancelled, messageOf } from "../../worker/errors";
import { StepView } from "./StepView";
import "./lesson.css";

export default function LessonPanel({ id }: { id: string }): ReactNode {
  const lesson = LESSONS.find((each) => each.id === id);
  return (
    <aside className="card lesson" aria-label="Lesson">
      <div className="lesson-head">
        <p className="muted">
          {lesson ? `Lesson ${LESSONS.indexOf(lesson) + 1} · ${lesson.title}` : "Lessons"}
        </p>
        <IconButton className="push" icon={X} label="Leave the lesson" onClick={leaveLesson} />
      </div>
      {lesson ? (
        <Steps key={id} lesson={lesson} />
      ) : (
        <ErrorText>There is no lesson at this address. Choose one from Lessons.</ErrorText>
      )}
    </aside>
  );
}

function Steps({ lesson }: { lesson: Lesson }): ReactNode {
  const { lesson: playing, index, state, before, facts } = usePlayer();
  const [error, setError] = useState<string | null>(null);
  useEffect(() => {
    startLesson(lesson).catch((reason) => reason instanceof Cancelled || setError(messageOf(reason)));
  }, [lesson]);
  if (error) return <ErrorText>{error}</ErrorText>;
  if (playing !== lesson) return null;
  if (state === "needs-course") return <CourseOffer lesson={lesson} />;

  const step = lesson.steps[index];
  const isLast = index === lesson.steps.length - 1;
  const isDone = facts !== null && before !== null && step.isDone(facts, before);
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  return (
    <>
      <h2>{step.title}</h2>
      {state === "loading" && <progress aria-label="Setting up the step" />}
      {state === "astray" && (
        <p>
          This step needs its runs and a problem that can be trained.{" "}
          <button type="button" className="link" onClick={() => goToStep(index)}>
            Set it up again
          </button>
        </p>
      )}
      {facts && before && <StepView key={index} step={step} before={before} facts={facts} isDone={isDone} />}
      {isLast && isDone && (
        <p className="lesson-after">
          {next && <a href={`#lesson=${next.id}`}>Next lesson: {next.title}</a>}
          <button type="button" className="link" onClick={keepLessonWork}>
            Keep working from here
          </button>
        </p>
      )}
      <div className="lesson-foot">
        <Button disabled={index === 0} onClick={() => goToStep(index - 1)}>
          Back
        </Button>
        <span className="muted">{`Step ${index + 1} of ${lesson.steps.length}`}</span>
        <Button
          className={isDone ? "primary" : ""}
          onClick={isLast ? leaveLesson : () => goToStep(index + 1)}
        >
          {isLast ? "Finish" : isDone ? "Next" : "Skip"}
        </Button>
      </div>
    </>
  );
}

function CourseOffer({ lesson }: { lesson: Lesson }): ReactNode {
  const { attempt, isBusy, error } = useAttempt();
  return (
    <>
      <h2>First, the course files</h2>
      <p>
        This lesson replays a homework on its own data, which is not part of Downhill. Your browser can fetch
        it from the course’s repository.
      </p>
      <Button
        className="primary"
        disabled={isBusy}
        onClick={() => attempt(async (signal) => startLesson(lesson, await downloadCourse(signal)))}
      >
        Download from GitHub
      </Button>
      <FileButton
        label="Choose the course files"
        onFiles={(files) => attempt(() => startLesson(lesson, files))}
      >
        I have the three files
      </FileButton>
      <ErrorText>{error}</ErrorText>
      {error && <CourseHelp />}
    </>
  );
}

import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { LESSONS } from "../../lessons";
import type { Lesson } from "../../lessons/lesson";
import {
  finishLesson,
  goToStep,
  keepLessonWork,
  leaveLesson,
  startLesson,
  startOnCourse,
  usePlayer,
} from "../../lessons/player";
import { downloadCourse } from "../../store/opening/download";
import { CourseHelp } from "../../ui/CourseHelp";
import { Button, ErrorText, FileButton, IconButton, LinkButton } from "../../ui/fields/controls";
import { useAttempt } from "../../ui/use-attempt";
import { LessonLink } from "./LessonLink";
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
  const { lesson: playing, steps, index, attempt, progress, needsCourse, error } = usePlayer();
  useEffect(() => void startLesson(lesson), [lesson]);
  if (playing !== lesson) return null;
  if (error)
    return (
      <>
        <ErrorText>{error}</ErrorText>
        <Button onClick={() => startLesson(lesson)}>Try again</Button>
      </>
    );
  if (needsCourse) return <CourseOffer lesson={lesson} />;
  if (steps.length === 0) return <progress aria-label="Opening the lesson" />;

  const isLast = index === steps.length - 1;
  const isDone = progress.kind === "done";
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  return (
    <>
      <h2>{steps[index].title}</h2>
      {attempt ? <StepView key={index} attempt={attempt} /> : <progress aria-label="Setting up the step" />}
      {isLast && isDone && (
        <p className="lesson-after">
          {next && <LessonLink id={next.id}>Next lesson: {next.title}</LessonLink>}
          <LinkButton onClick={keepLessonWork}>Keep working from here</LinkButton>
        </p>
      )}
      <div className="lesson-foot">
        <Button disabled={index === 0} onClick={() => goToStep(index - 1)}>
          Back
        </Button>
        <span className="muted">{`Step ${index + 1} of ${steps.length}`}</span>
        <Button
          className={isDone ? "primary" : ""}
          onClick={isLast ? finishLesson : () => goToStep(index + 1)}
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
        onClick={() => attempt(async (signal) => startOnCourse(lesson, await downloadCourse(signal)))}
      >
        Download from GitHub
      </Button>
      <FileButton
        label="Choose the course files"
        onFiles={(files) => attempt(() => startOnCourse(lesson, files))}
      >
        I have the three files
      </FileButton>
      <ErrorText>{error}</ErrorText>
      {error && <CourseHelp />}
    </>
  );
}

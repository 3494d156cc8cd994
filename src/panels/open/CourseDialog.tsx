import type { ReactNode } from "react";
import { Dialog } from "../../connected/Dialog";
import { closeDialog } from "../../store/edits/view";
import { downloadCourse } from "../../store/opening/download";
import { openFiles } from "../../store/opening/files";
import { CourseHelp } from "../../ui/CourseHelp";
import { Button, ErrorText } from "../../ui/fields/controls";
import { useAttempt } from "../../ui/use-attempt";

export default function CourseDialog(): ReactNode {
  const { attempt, isBusy, error } = useAttempt();
  const footer = (
    <Button
      className="primary"
      disabled={isBusy}
      onClick={() => attempt(async (signal) => openFiles(await downloadCourse(signal)))}
    >
      Download from GitHub
    </Button>
  );
  return (
    <Dialog title="The 2017 course files" onClose={closeDialog} footer={footer}>
      <p>
        Homework 1 of National Taiwan University’s Machine Learning course, fall 2017: a year of Taiwan EPA
        readings at Fengyuan, 240 test windows and their answers.
      </p>
      <p className="muted">
        They are not part of Downhill. Your browser fetches them from GitHub (0.7 MB), and checks that they
        are the originals.
      </p>
      <ErrorText>{error}</ErrorText>
      {error && <CourseHelp />}
    </Dialog>
  );
}

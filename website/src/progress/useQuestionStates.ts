// Gives the state of every question in the course, and keeps those states up to date.
import { useLocation } from "@docusaurus/router";
import { useEffect } from "react";
import { IS_COURSE } from "../api/session";
import {
  isAnswer,
  isMarkingResult,
  type PageQuestion,
  type QuestionsByLesson,
  type QuestionState,
  statusOf,
} from "../quiz/questionState";
import { readStored, useStoredView } from "../storage/stored";
import { ANSWER, MARKED } from "../sync/storedNames";
import { sync } from "../sync/sync";

/** By the lesson's name, in the order of its questions. It is empty until the page has read the browser's storage. */
export type QuestionStates = Record<string, QuestionState[]>;

function readState(lesson: string, onPage: PageQuestion): QuestionState {
  const key = `${lesson}/${onPage.question.id}`;
  const answer = readStored(ANSWER + key, isAnswer);
  const result = readStored(MARKED + key, isMarkingResult);
  return statusOf(onPage, answer, result).state;
}

function readStates(questionsByLesson: QuestionsByLesson): QuestionStates {
  const states: QuestionStates = {};
  for (const [lesson, questions] of Object.entries(questionsByLesson)) {
    states[lesson] = questions.map((question) => readState(lesson, question));
  }
  return states;
}

export function useQuestionStates(questions: QuestionsByLesson): QuestionStates {
  // The states come from this browser's storage, which another browser's answers reach only by a sync.
  const navigationKey = useLocation().key;
  useEffect(() => {
    if (IS_COURSE) void sync();
  }, [navigationKey]);
  return useStoredView(() => readStates(questions), {});
}

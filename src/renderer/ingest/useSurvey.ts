import { useEffect, useState } from 'react';
import type { Survey } from '../../shared/contract/ingest.ts';
import { engine } from '../engine/client.ts';
import { useTask } from '../engine/tasks.ts';

/** Each look has a task of its own, since the one before may take a while to stop. */
const newLook = (source: string) => ({ source, taskId: crypto.randomUUID() });

/** Looks at the source once, and stops looking when it changes or the component goes. */
export function useSurvey(source: string) {
  const [look, setLook] = useState(() => newLook(source));
  if (look.source !== source) setLook(newLook(source));
  const [outcome, setOutcome] = useState<{ survey?: Survey; error?: Error }>({});
  const { done, total } = useTask(look.taskId);

  useEffect(() => {
    let isWanted = true;
    setOutcome({});
    engine.call('ingest.survey', look).then(
      (survey) => isWanted && setOutcome({ survey }),
      (error: Error) => isWanted && setOutcome({ error }),
    );
    return () => {
      isWanted = false;
      engine.call('tasks.cancel', { id: look.taskId }).catch(() => {});
    };
  }, [look]);

  return { ...outcome, done, total, lookAgain: () => setLook(newLook(source)) };
}

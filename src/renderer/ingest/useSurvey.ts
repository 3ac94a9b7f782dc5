import { useEffect, useState } from 'react';
import type { Survey } from '../../shared/contract/ingest.ts';
import { engine } from '../engine/client.ts';
import { useTask } from '../engine/tasks.ts';

/** Looks at the source once, and stops looking when the component goes. */
export function useSurvey(source: string) {
  const [taskId, setTaskId] = useState(() => crypto.randomUUID());
  const [outcome, setOutcome] = useState<{ survey?: Survey; error?: Error }>({});
  const { done, total } = useTask(taskId);

  useEffect(() => {
    let isWanted = true;
    setOutcome({});
    engine.call('ingest.survey', { source, taskId }).then(
      (survey) => isWanted && setOutcome({ survey }),
      (error: Error) => isWanted && setOutcome({ error }),
    );
    return () => {
      isWanted = false;
      engine.call('tasks.cancel', { id: taskId }).catch(() => {});
    };
  }, [source, taskId]);

  return { ...outcome, done, total, lookAgain: () => setTaskId(crypto.randomUUID()) };
}

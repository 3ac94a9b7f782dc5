import { useSyncExternalStore } from 'react';

/** A timer set for midnight would be late after the computer has slept. */
function everyMinute(listener: () => void) {
  const timer = setInterval(listener, 60_000);
  return () => clearInterval(timer);
}

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The day on this computer's clock, as `2024-06-01`. */
export const useToday = (): string => useSyncExternalStore(everyMinute, today);

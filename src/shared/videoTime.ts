/** As `0:07` or `1:02:07`. */
export function formatTime(seconds: number): string {
  const whole = Math.floor(seconds);
  const pad = (part: number) => String(part % 60).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(whole)}`;
}

/** No video reads as `0:00` long. */
export const formatDuration = (seconds: number): string => formatTime(Math.max(1, Math.round(seconds)));

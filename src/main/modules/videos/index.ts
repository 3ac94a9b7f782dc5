// Plays videos, and converts those that Chromium cannot play.
import type { Module } from '../module.ts';

export const videos = {
  handlers: async () => (await import('./handlers.ts')).videosHandlers,
  jobs: async () => (await import('./jobs.ts')).videosJobs,
} satisfies Module;

export const loadVideoFiles = async () => (await import('./videoFiles.ts')).videoFiles;

// Plays videos, and converts those that Chromium cannot play.
import { videosCalls } from '../../../shared/contract/videos.ts';
import type { Module } from '../module.ts';

export const videos = {
  calls: videosCalls,
  handlers: async () => (await import('./handlers.ts')).videosHandlers,
  jobs: async () => (await import('./jobs.ts')).videosJobs,
} satisfies Module;

export const loadVideoFiles = async () => (await import('./videoFiles.ts')).videoFiles;

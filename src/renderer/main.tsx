import './ui/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { rememberView, restoreView } from './app/remembered.ts';
import { loadFirstScreen, warmUpSearch } from './app/warmUp.ts';
import { listenForCommands } from './commands/listen.ts';
import { stacksOptions } from './culling/stacks.ts';
import { engine } from './engine/client.ts';
import { callOptions, queryClient } from './engine/queries.ts';
import { refresher } from './engine/refresh.ts';
import { listenForBackAndForward } from './navigation/backAndForward.ts';
import { currentView } from './navigation/navigation.ts';
import { usePreferences } from './navigation/preferences.ts';
import { holdCollectionsUntil } from './sidebar/held.ts';
import { listingOptions } from './timeline/listing.ts';
import { dropClicksThroughOverlays } from './ui/doubleClick.ts';
import { toast } from './ui/toast.tsx';

refresher.followEngine();
listenForCommands();
listenForBackAndForward();
dropClicksThroughOverlays();
engine.onEvent((event) => event.type === 'notice' && toast(event.message, { failed: true }));

await restoreView();
rememberView();

// The engine answers in order. React draws the window's frame from these while the engine lists the photos.
queryClient.prefetchQuery(callOptions('folders.list', {}));
queryClient.prefetchQuery(callOptions('videos.ids', {}));
const view = currentView();
if (view.kind === 'listing' && view.filter.albumId) {
  // The album says which order it opens in, and the remembered scroll position holds only in that.
  await queryClient.prefetchQuery(callOptions('albums.list', {}));
} else if (view.kind === 'listing') {
  const listing = queryClient.fetchQuery(listingOptions(view.filter, usePreferences.getState().sort));
  holdCollectionsUntil(
    listing.then(({ ids }) => {
      loadFirstScreen(ids);
      if (ids.length > 0) warmUpSearch(ids[0]);
    }),
  );
  queryClient.prefetchQuery(stacksOptions(view.filter));
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);

import { attempt } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { Switch } from '../ui/controls.tsx';
import { confirm } from '../ui/questions.tsx';

function agreesTo(host: string): Promise<true | undefined> {
  return confirm({
    title: 'Show streets?',
    action: 'Show streets',
    message: (
      <>
        <p>
          Streets are fetched from <strong>{host}</strong>. Whoever runs that server will see your internet address and
          the parts of the world that your maps show, and can tell from those roughly where your photos were taken.
        </p>
        <p>
          This goes for every map in Tessera, the small one in Details too. No photo, name or date is sent. You can turn
          it off at any time.
        </p>
      </>
    ),
  });
}

/** Whether street maps are on. Turning them on asks first. */
export function useStreets(): [isOn: boolean, turn: (on: boolean) => Promise<void>] {
  const { data, refetch } = useCall('places.streets', {});
  async function turn(on: boolean): Promise<void> {
    if (!data || (on && !(await agreesTo(data.host)))) return;
    await attempt('places.setStreets', { on }, () => refetch());
  }
  return [data?.isOn ?? false, turn];
}

export function StreetsSwitch() {
  const [isOn, turn] = useStreets();
  return (
    <Switch isSelected={isOn} onChange={turn}>
      Show streets on maps
      <small>They come from the internet. Without them, maps need no network.</small>
    </Switch>
  );
}

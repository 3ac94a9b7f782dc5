import type { SearchView } from '../navigation/navigation.ts';
import { Choice } from '../search/panel/Choice.tsx';
import { Advanced } from '../search/panel/PanelSection.tsx';
import type { SpatialSearch } from '../search/query/groups.ts';
import { changeQuery } from '../search/query/history.ts';
import { Switch } from '../ui/controls.tsx';
import { deltaLooks, type Method, methodName, presetLooks } from './methods.ts';

function MethodChoice({
  second,
  method,
  onChange,
}: {
  second?: boolean;
  method: Method;
  onChange(method: Method): void;
}) {
  const { preset, delta } = method;
  return (
    <>
      <Choice
        label={second ? 'Second preset' : 'Preset'}
        usual={methodName({})}
        looks={presetLooks}
        value={preset}
        onChange={(preset) => onChange({ preset, delta: preset && delta })}
      />
      {preset && (
        <Choice
          label={second ? 'Second δ' : 'δ'}
          usual="The preset’s own"
          looks={deltaLooks}
          value={delta}
          onChange={(delta) => onChange({ preset, delta })}
        />
      )}
    </>
  );
}

interface Props {
  view: SearchView & { search: SpatialSearch };
  /** The method whose results stand beside the search's own. */
  rival: Method | undefined;
  setRival(method: Method | undefined): void;
}

export function MethodControls({ view, rival, setRival }: Props) {
  const { preset, delta } = view.search.query;
  return (
    <Advanced changed={preset && methodName({ preset, delta })}>
      <MethodChoice
        method={{ preset, delta }}
        onChange={(method) => changeQuery(view, method, { label: 'Changed the method' })}
      />
      <Switch
        isSelected={rival !== undefined}
        onChange={(on) => setRival(on ? { preset: preset ? undefined : 'jomier' } : undefined)}
      >
        Compare side by side
      </Switch>
      {rival && <MethodChoice second method={rival} onChange={setRival} />}
    </Advanced>
  );
}

import { MousePointerClick } from 'lucide-react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { usePreferences } from '../../navigation/preferences.ts';
import { ModelOffer } from '../../search/models/ModelOffer.tsx';
import { IconButton } from '../../ui/Button.tsx';
import { usePointing } from './ObjectOverlay.tsx';
import styles from './objects.module.css';

const LABEL = 'Point at objects';

/** Without the subject model, it offers that. */
export function PointingToggle() {
  const { isOn, hasModel } = usePointing();
  if (hasModel) {
    const toggle = () => usePreferences.setState({ pointsAtObjects: !isOn });
    return <IconButton icon={MousePointerClick} label={LABEL} isOn={isOn} preventFocusOnPress onPress={toggle} />;
  }
  return (
    <DialogTrigger>
      <IconButton icon={MousePointerClick} label={LABEL} />
      <Popover placement="bottom end" className={styles.offer} data-theme="dark">
        <Dialog aria-label={LABEL}>
          <p>With the subject model, things light up under the pointer, and a click finds them in your other photos.</p>
          <ModelOffer model="subject" />
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}

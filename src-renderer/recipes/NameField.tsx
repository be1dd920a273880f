import type { KeyboardEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

interface Props {
  label: string;
  initial: string;
  /** Gives whether the name was taken. */
  onDone(this: void, name: string): Promise<boolean>;
  onClose(this: void): void;
}

function selectAll(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}

/** Asks for a name in place. Return saves it, and Escape leaves all as it was. */
export function NameField({ label, initial, onDone, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.nativeEvent.isComposing) return;
    event.stopPropagation();
    onClose();
  }
  return (
    <form
      className="name-field"
      onSubmit={(event) => {
        event.preventDefault();
        void onDone(new FormData(event.currentTarget).get('name') as string).then((isTaken) => isTaken && onClose());
      }}
    >
      <input
        className="field"
        name="name"
        ref={selectAll}
        aria-label={label}
        placeholder={label}
        defaultValue={initial}
        required
        onKeyDown={onKeyDown}
      />
      <button className="button" type="button" onClick={onClose}>
        {t('common.cancel')}
      </button>
      <button className="button primary">{t('recipes.edit.save')}</button>
    </form>
  );
}

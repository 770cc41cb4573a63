// Makes a double click act once, on every button of the site.
//
// The first click often changes what is under the pointer: Run becomes Cancel, or the next row moves up. No button can
// guard itself against that, so the second click is stopped before it reaches any. Buttons that are meant to be pressed
// rapidly go inside an element with `data-repeatable`.

const BUTTON = 'button, [role="button"], input[type="file"]';
const DOUBLE_TAP = { ms: 350, pixels: 24 };

function isInside({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

const isRepeatable = (event: Event): boolean => isInside(event, "[data-repeatable]");

/** A browser counts a mouse's clicks in `detail`, at the speed that the user has set. Not all of them count taps. */
function isDoubleTap(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}

function stop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Starts listening, and returns a function that stops. */
export function ignoreRepeatedPresses(): () => void {
  let byTouch = false;
  let previous: { click: MouseEvent; onButton: boolean; repeatable: boolean } | undefined;

  const onPointerDown = ({ pointerType }: PointerEvent): void => {
    byTouch = pointerType === "touch";
  };

  const onClick = (click: MouseEvent): void => {
    // The keyboard, a screen reader and a script all click with a count of 0.
    if (click.detail === 0) return;
    const onButton = isInside(click, BUTTON);
    const repeatable = isRepeatable(click);
    const repeats = click.detail > 1 || (byTouch && previous !== undefined && isDoubleTap(previous.click, click));
    const involvesButton = onButton || previous?.onButton === true;
    const intended = repeatable && previous?.repeatable === true;
    if (repeats && involvesButton && !intended) stop(click);
    else previous = { click, onButton, repeatable };
  };

  // While Enter is held down, it presses a button or submits a form again and again.
  const onKeyDown = (event: KeyboardEvent): void => {
    const isHeldEnter = event.repeat && event.key === "Enter";
    if (isHeldEnter && isInside(event, `${BUTTON}, input`) && !isRepeatable(event)) stop(event);
  };

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.addEventListener("pointerdown", onPointerDown, options);
  window.addEventListener("click", onClick, options);
  window.addEventListener("keydown", onKeyDown, options);
  return () => listening.abort();
}

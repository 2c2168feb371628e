// The ways in which a visitor hands files over: dropping, picking and pasting.

import { input, onClick } from "./dom.js";

/** `take` gets the drop's event too, to tell where it was. */
export function listenForFiles(take: (files: File[], drop?: DragEvent) => void): void {
  const showTarget = (shown: boolean): boolean => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", (event) => showTarget(event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showTarget(false);
    take([...event.dataTransfer?.files ?? []], event);
  });
  addEventListener("paste", ({ clipboardData }) => {
    if (clipboardData?.files.length) take([...clipboardData.files]);
  });

  const picker = input("files");
  onClick("add", () => picker.click());
  picker.addEventListener("change", () => {
    take([...picker.files ?? []]);
    // Or picking the same file again would be no change.
    picker.value = "";
  });
}

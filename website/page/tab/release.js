// What the build says of this version of the site: its files, its past answers and a first setup.

export const release = JSON.parse(document.getElementById("release").textContent);

/** The site's own address, since the paths of its files are relative to that. */
export const base = new URL(".", location.href).href;

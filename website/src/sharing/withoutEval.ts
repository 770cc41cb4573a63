import * as z from "zod";

// The site's content policy allows no eval. Zod tries it as a schema is made, so this must be imported before any.
z.config({ jitless: true });

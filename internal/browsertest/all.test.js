// The tests are one program, so that each browser starts once.

import "./access.js";
import "./codebook.js";
import "./entry.js";
import { cleanUpAfterTests } from "./harness.js";
import "./place.js";
import "./truth.js";

cleanUpAfterTests();

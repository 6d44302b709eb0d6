/* A mistyped name in a flag must not leave the user thinking that its data was checked. */
#pragma once

#include "check/locate.h"

bool dataset_names_are_known(const Locator *locator, Error *error);
/* Call once every session has been opened. */
bool data_names_were_used(const Locator *locator, Error *error);

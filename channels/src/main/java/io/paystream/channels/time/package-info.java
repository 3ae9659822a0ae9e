/** Times as channels write them. */
@NullMarked
package io.paystream.channels.time;

import org.jspecify.annotations.NullMarked;

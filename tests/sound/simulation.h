/* This header declares a simulated sound card and clock, which move only when a test advances them. */
#pragma once

/* Connect freedirect to the simulation. Call this before DirectSoundCreate.
   The card plays `frames_per_second` by the simulated clock, and appends its output to the file.
   It requests blocks of `block_frames`, or of the size that freedirect asks for if that is 0. */
void start_simulation(const char *output_path, int frames_per_second, int block_frames);

/* Play this many frames, and move the clock by as much. */
void advance_simulation(int frames);

/* Wait until freedirect has started the microphone, which it does on another thread. */
void wait_for_microphone(void);

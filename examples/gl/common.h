// What the two GL examples share, and a real game has already: shaders, and a way to compare two frames.
#ifndef COMMON_H
#define COMMON_H

// Links GL's functions directly, as Linux allows. Elsewhere, include your GL loader's header instead.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <hitmask.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 480 };

// From world pixels, with y down, to the window's clip space.
static const float WORLD_TO_WINDOW[16] = {2.0f / WIDTH, 0, 0, 0, 0, -2.0f / HEIGHT, 0, 0, 0, 0, 0, 0, -1, 1, 0, 1};

static inline void fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static inline void check(HmStatus status) {
    if (status != HM_OK) fail(hm_last_error());
}

// A program that draws a turned square, and gives the fragment shader `uv` from -1 to 1.
static inline GLuint square_program(const char *fragment) {
    const char *vertex = "uniform mat4 world_to_clip; uniform vec4 place; out vec2 uv;"
                         "void main() {"
                         "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;"
                         "    float c = cos(place.z), s = sin(place.z);"
                         "    gl_Position = world_to_clip * vec4(place.xy + mat2(c, s, -s, c) * uv * place.w, 0, 1);"
                         "}";
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){"#version 330\n", i ? fragment : vertex}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint is_linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) fail("a shader does not build");
    return program;
}

static inline void use_program(GLuint program, const float *world_to_clip) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "world_to_clip"), 1, GL_FALSE, world_to_clip);
}

// Draws with the program in use. `radius` is half the square's side.
static inline void draw_square(GLuint program, float x, float y, float angle, float radius) {
    glUniform4f(glGetUniformLocation(program, "place"), x, y, angle, radius);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static inline void set_up_gl(void) {
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0.03f, 0.03f, 0.08f, 1);
}

// The N of `--check N`, or 0 to play.
static inline int frames_to_check(int argc, char **argv) {
    if (argc == 1) return 0;
    if (argc != 3 || strcmp(argv[1], "--check") != 0 || atoi(argv[2]) <= 0) fail("the only option is --check FRAMES");
    return atoi(argv[2]);
}

// Renders a frame without its query and with it, and fails unless the two are the same, byte for byte.
static inline void render_twice(void (*render)(bool queries)) {
    static uint32_t frames[2][WIDTH * HEIGHT];
    for (int queries = 0; queries < 2; queries++) {
        render(queries);
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, frames[queries]);
    }
    if (glGetError() != GL_NO_ERROR) fail("there was a GL error");
    if (memcmp(frames[0], frames[1], sizeof frames[0]) != 0) fail("the query changed the frame");
    if (memcmp(frames[0], frames[0] + 1, sizeof frames[0] - 4) == 0) fail("the frame is blank");
}

#endif

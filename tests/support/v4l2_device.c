/* V4L2 cameras in user space, for a process that has this library in LD_PRELOAD.
 *
 * Each /dev/videoN is a text file in a private /dev. Its words say how the camera behaves, and are
 * read again at each call: see virtual_cameras.py. Deleting the file unplugs the camera.
 *
 * Opening one returns a timerfd that ticks at the frame rate, so select() works unchanged. OpenCV
 * gets JPEGs in buffers that it maps from a memfd. Wine's DirectShow loads libv4l2.so.0, whose name
 * this library has, and gets BGR24 from v4l2_read. The pictures are files in /dev/pictures.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
enum { MOST_FDS = 1024, BUFFERS = 4, BUFFER_BYTES = 1 << 20, RAW_WIDTH = 320, RAW_HEIGHT = 240 };
static const unsigned SIZES[][2] = {{320, 240}, {640, 480}, {1280, 720}};

static struct handle {
    int open, node, memory, owner, streaming, hung;
    ino_t inode;
    void *scratch;
    unsigned width, height, frame, next_buffer;
} handles[MOST_FDS];

static int fail(int number) { errno = number; return -1; }
static int is_node(const char *path) { return strncmp(path, "/dev/video", 10) == 0; }
static struct handle *find(int fd) { return fd >= 0 && fd < MOST_FDS && handles[fd].open ? &handles[fd] : NULL; }
static int unplugged(struct handle *h) { struct stat s; return fstat(h->node, &s) || !s.st_nlink; }

static int says(int node, const char *word) {
    char words[256] = "";
    return pread(node, words, sizeof words - 1, 0) > 0 && strstr(words, word);
}

static unsigned size_count(struct handle *h) { return says(h->node, "vga") ? 2 : 3; }
static unsigned fps(struct handle *h, unsigned width) { return width > 640 && says(h->node, "uncompressed") ? 10 : 30; }

static void tick(int fd, time_t first_s, long every_ns) {
    timerfd_settime(fd, 0, &(struct itimerspec){{0, every_ns}, {first_s, every_ns}}, NULL);
}

static int busy(struct handle *h) {
    for (struct handle *other = handles; other < handles + MOST_FDS; other++)
        if (other != h && other->open && other->owner && other->inode == h->inode) return 1;
    return says(h->node, "busy");
}

static int start(int fd, struct handle *h) {
    unsigned pixels = h->width * h->height;
    for (struct handle *other = handles; other < handles + MOST_FDS; other++)
        if (other != h && other->open && other->streaming) pixels += other->width * other->height;
    if (says(h->node, "narrow-bus") && pixels > 1280 * 720) return fail(ENOSPC);
    h->streaming = 1;
    tick(fd, says(h->node, "slow-start") ? 5 : 0, 1000000000 / fps(h, h->width));
    return 0;
}

/* Copies the next picture of the clip, if one is due, and returns its length. */
static ssize_t take_picture(int fd, struct handle *h, const char *kind, void *into, size_t room) {
    unsigned long long ticks;
    char path[64];
    if (says(h->node, "hung")) h->hung = 1, tick(fd, 0, 0);
    if (h->hung || read(fd, &ticks, sizeof ticks) < 0) return fail(EAGAIN);
    h->frame += ticks;
    snprintf(path, sizeof path, "/dev/pictures/%u.%s", h->frame, kind);
    if (access(path, R_OK)) snprintf(path, sizeof path, "/dev/pictures/%u.%s", h->frame = 0, kind);
    int file = REAL(open)(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = read(file, into, room);
    REAL(close)(file);
    return length;
}

static int dequeue(int fd, struct handle *h, struct v4l2_buffer *buffer) {
    char kind[16], *jpeg = h->scratch;
    if (!h->streaming) return fail(EINVAL);
    snprintf(kind, sizeof kind, "%u.jpg", h->width);
    ssize_t length = take_picture(fd, h, kind, jpeg, BUFFER_BYTES - 64);
    if (length < 0) return -1;
    if (says(h->node, "padded")) { /* The padding goes before the two bytes that end the image. */
        memmove(jpeg + length + 30, jpeg + length - 2, 2);
        memset(jpeg + length - 2, 0, 32);
        length += 32;
    }
    buffer->index = h->next_buffer++ % BUFFERS;
    buffer->length = BUFFER_BYTES, buffer->m.offset = buffer->index * BUFFER_BYTES;
    buffer->bytesused = pwrite(h->memory, jpeg, length, buffer->m.offset);
    return 0;
}

static int format(struct handle *h, unsigned request, struct v4l2_pix_format *pix) {
    unsigned at = size_count(h) - 1, bgr = pix->pixelformat == V4L2_PIX_FMT_BGR24 && request != VIDIOC_G_FMT;
    if (request == VIDIOC_S_FMT && (busy(h) || h->streaming)) return fail(EBUSY);
    while (at && SIZES[at][0] > (request == VIDIOC_G_FMT ? h->width : pix->width)) at--;
    *pix = (struct v4l2_pix_format){
        .width = SIZES[at][0], .height = SIZES[at][1], .field = V4L2_FIELD_NONE,
        .pixelformat = bgr ? V4L2_PIX_FMT_BGR24 : V4L2_PIX_FMT_MJPEG, .sizeimage = SIZES[at][0] * SIZES[at][1] * 3};
    if (request == VIDIOC_S_FMT) h->width = pix->width, h->height = pix->height;
    return 0;
}

static int answer(int fd, struct handle *h, unsigned request, void *argument) {
    if (unplugged(h)) return fail(ENODEV);
    int metadata = says(h->node, "metadata");
    if (request == VIDIOC_QUERYCAP) {
        struct v4l2_capability *caps = argument;
        *caps = (struct v4l2_capability){.driver = "uvcvideo", .card = "Webcam"};
        caps->device_caps = V4L2_CAP_STREAMING | (metadata ? V4L2_CAP_META_CAPTURE : V4L2_CAP_VIDEO_CAPTURE);
        caps->capabilities = caps->device_caps | V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_DEVICE_CAPS;
        return 0;
    }
    if (metadata) return fail(ENOTTY);
    switch (request) {
    case VIDIOC_ENUM_FMT: {
        struct v4l2_fmtdesc *description = argument;
        description->pixelformat = V4L2_PIX_FMT_MJPEG;
        return description->index ? fail(EINVAL) : 0;
    }
    case VIDIOC_ENUM_FRAMESIZES: {
        struct v4l2_frmsizeenum *size = argument;
        if (size->index >= size_count(h)) return fail(EINVAL);
        size->type = V4L2_FRMSIZE_TYPE_DISCRETE;
        size->discrete = (struct v4l2_frmsize_discrete){SIZES[size->index][0], SIZES[size->index][1]};
        return 0;
    }
    case VIDIOC_ENUM_FRAMEINTERVALS: {
        struct v4l2_frmivalenum *interval = argument;
        interval->type = V4L2_FRMIVAL_TYPE_DISCRETE;
        interval->discrete = (struct v4l2_fract){1, fps(h, interval->width)};
        return interval->index ? fail(EINVAL) : 0;
    }
    case VIDIOC_G_FMT: case VIDIOC_S_FMT: case VIDIOC_TRY_FMT:
        return format(h, request, &((struct v4l2_format *)argument)->fmt.pix);
    case VIDIOC_G_PARM: case VIDIOC_S_PARM:
        ((struct v4l2_streamparm *)argument)->parm.capture.timeperframe = (struct v4l2_fract){1, fps(h, h->width)};
        return 0;
    case VIDIOC_G_INPUT: return *(int *)argument = 0;
    case VIDIOC_REQBUFS: {
        struct v4l2_requestbuffers *buffers = argument;
        if (busy(h)) return fail(EBUSY);
        h->owner = buffers->count > 0, buffers->count = h->owner * BUFFERS;
        return 0;
    }
    case VIDIOC_QUERYBUF: {
        struct v4l2_buffer *buffer = argument;
        buffer->length = BUFFER_BYTES, buffer->m.offset = buffer->index * BUFFER_BYTES;
        return 0;
    }
    case VIDIOC_QBUF: return 0;
    case VIDIOC_DQBUF: return dequeue(fd, h, argument);
    case VIDIOC_STREAMON: return start(fd, h);
    case VIDIOC_STREAMOFF: tick(fd, 0, 0); return h->streaming = 0;
    default: return fail(EINVAL);
    }
}

static int open_node(const char *path) {
    struct stat s;
    int node = REAL(open)(path, O_RDONLY | O_CLOEXEC);
    if (node < 0) return -1;
    if (says(node, "forbidden")) return REAL(close)(node), fail(EACCES);
    int fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC), memory = memfd_create("buffers", MFD_CLOEXEC);
    if (fd < 0 || fd >= MOST_FDS || fstat(node, &s) || ftruncate(memory, BUFFERS * BUFFER_BYTES)) return fail(EMFILE);
    handles[fd] = (struct handle){
        .open = 1, .node = node, .memory = memory, .inode = s.st_ino, .scratch = malloc(BUFFER_BYTES),
        .width = 640, .height = 480};
    return fd;
}

/* These functions replace the C library's. */

#define OPEN(name) int name(const char *path, int flags, ...) { \
    va_list rest; va_start(rest, flags); int mode = va_arg(rest, int); va_end(rest); \
    return is_node(path) ? open_node(path) : REAL(name)(path, flags, mode); }
OPEN(open) OPEN(open64)

#define MMAP(name) void *name(void *at, size_t length, int access, int flags, int fd, off_t offset) { \
    return REAL(name)(at, length, access, flags, find(fd) ? find(fd)->memory : fd, offset); }
MMAP(mmap) MMAP(mmap64)

static int stat_as_device(const char *path, void *into) {
    struct stat *s = into;
    if (fstatat(AT_FDCWD, path, s, 0)) return -1;
    if (is_node(path)) s->st_mode = S_IFCHR | 0660;
    return 0;
}
int stat(const char *path, struct stat *s) { return stat_as_device(path, s); }
int stat64(const char *path, struct stat64 *s) { return stat_as_device(path, s); }
int __xstat(int version, const char *path, struct stat *s) { return stat_as_device(path, s); }
int __xstat64(int version, const char *path, struct stat64 *s) { return stat_as_device(path, s); }

int close(int fd) {
    struct handle *h = find(fd);
    if (h) h->open = 0, free(h->scratch), REAL(close)(h->node), REAL(close)(h->memory);
    return REAL(close)(fd);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest; va_start(rest, request); void *argument = va_arg(rest, void *); va_end(rest);
    return find(fd) ? answer(fd, find(fd), request, argument) : REAL(ioctl)(fd, request, argument);
}

/* These functions stand in for libv4l2's. */

int v4l2_open(const char *path, int flags, ...) { return open_node(path); }
int v4l2_close(int fd) { return close(fd); }

int v4l2_ioctl(int fd, unsigned long request, void *argument) {
    if ((unsigned)request == VIDIOC_S_FMT) find(fd)->streaming = 0; /* libv4l2 restarts the stream. */
    int result = answer(fd, find(fd), request, argument);
    struct v4l2_capability *caps = argument;
    if ((unsigned)request == VIDIOC_QUERYCAP) caps->capabilities |= V4L2_CAP_READWRITE, caps->device_caps |= V4L2_CAP_READWRITE;
    return result;
}

/* Enlarges a small picture, since a clip of full-size raw ones would fill a disk. */
ssize_t v4l2_read(int fd, void *into, size_t room) {
    struct handle *h = find(fd);
    unsigned char (*raw)[RAW_WIDTH][3] = h->scratch;
    if (unplugged(h)) return fail(ENODEV);
    if (!h->streaming && start(fd, h)) return -1;
    poll(&(struct pollfd){fd, POLLIN}, 1, 200);
    if (take_picture(fd, h, "bgr", raw, BUFFER_BYTES) < 0) return -1;
    unsigned scale = h->height / RAW_HEIGHT, margin = (h->width - RAW_WIDTH * scale) / 2;
    memset(into, 0, room);
    for (unsigned y = 0; y < h->height; y++)
        for (unsigned x = 0; x < RAW_WIDTH * scale; x++)
            memcpy((char *)into + (y * h->width + margin + x) * 3, raw[y / scale][x / scale], 3);
    return room;
}

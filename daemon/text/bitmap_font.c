#include "text/bitmap_font.h"

#include <string.h>

#define COLUMNS 5
#define BOX 127

/* From ' ' on. Bit 5 * row + column is a dot. Seven rows are above the baseline, two below. */
static const uint64_t glyphs[] = {
	0x000000000000, 0x000100421084, 0x00000000014a, 0x0002bea57d40, /* space ! " # */
	0x00011f4717c4, 0x000672222273, 0x000593532526, 0x000000000084, /* $ % & ' */
	0x000208421088, 0x000088421082, 0x0000000abaa0, 0x0000084f9080, /* ( ) star + */
	0x001108000000, 0x0000000f0000, 0x000100000000, 0x000044222110, /* , - . slash */
	0x0003a31ac62e, 0x0007c84210e4, 0x0007c226422e, 0x0003e107420f, /* 0 1 2 3 */
	0x0002108fa529, 0x0003e107843f, 0x0003a317842e, 0x00010844221f, /* 4 5 6 7 */
	0x0003a317462e, 0x0003a10f462e, 0x000100001000, 0x001108001000, /* 8 9 : ; */
	0x000030609b00, 0x000001f07c00, 0x000006c83060, 0x00010046422e, /* < = > ? */
	0x000783daf62e, 0x000463f8c544, 0x0003e317c62f, 0x00078210843e, /* @ A B C */
	0x0003e318c62f, 0x0007c217843f, 0x00004217843f, 0x0003a31c843e, /* D E F G */
	0x0004631fc631, 0x0007c842109f, 0x0003a3084210, 0x00046293a631, /* H I J K */
	0x0007c2108421, 0x00046318d771, 0x0004739ace71, 0x0003a318c62e, /* L M N O */
	0x000042f8c62f, 0x00c3a318c62e, 0x00046297c62f, 0x0003a307062e, /* P Q R S */
	0x00010842109f, 0x0003a318c631, 0x000108a54631, 0x00047758c631, /* T U V W */
	0x000454a22951, 0x000108422a31, 0x0007c222221f, 0x00030842108c, /* X Y Z [ */
	0x000410820841, 0x000188421086, 0x000000000144, 0x00f800000000, /* backslash ] ^ _ */
	0x000000000082, 0x0005b318f800, 0x0003e318bc21, 0x00078210f800, /* ` a b c */
	0x0007a318fa10, 0x000783f8b800, 0x000084213c5c, 0x0e87a318f800, /* d e f g */
	0x00046318bc21, 0x0007c8421c04, 0x074210843808, 0x00045274c421, /* h i j k */
	0x000704210843, 0x00056b5abc00, 0x00046318bc00, 0x0003a318b800, /* l m n o */
	0x010be318bc00, 0x1087a318f800, 0x00004211f400, 0x0003e0e0f800, /* p q r s */
	0x000704213c42, 0x0007a318c400, 0x000114a8c400, 0x0002ab5ac400, /* t u v w */
	0x000454454400, 0x0e87a318c400, 0x0007c4447c00, 0x000608419098, /* x y z { */
	0x002108421084, 0x0000c84c1083, 0x00000004d800, 0x0007e318c63f, /* | } ~ box */
};

static void draw_dot(const struct bitmap_font_pen *pen, int32_t left, int32_t top)
{
	struct rect dot = rect_at(left, top, (struct size){ pen->scale, pen->scale });
	ptrdiff_t stride = rect_width(pen->rect);

	dot = rect_moved(rect_intersection(dot, pen->rect), -pen->rect.x0, -pen->rect.y0);
	for (int32_t y = dot.y0; y < dot.y1; y++) {
		for (int32_t x = dot.x0; x < dot.x1; x++)
			pen->pixels[y * stride + x] = pen->color;
	}
}

void bitmap_font_draw(const struct bitmap_font_pen *pen, const char *text, size_t length, int32_t x,
		      int32_t y)
{
	for (size_t i = 0; i < length; i++, x += BITMAP_FONT_WIDTH * pen->scale) {
		unsigned char letter = (unsigned char)text[i];
		uint64_t dots = glyphs[(letter >= ' ' && letter < BOX ? letter : BOX) - ' '];

		for (; dots; dots &= dots - 1) {
			int dot = __builtin_ctzll(dots);

			draw_dot(pen, x + dot % COLUMNS * pen->scale,
				 y + (dot / COLUMNS + 1) * pen->scale);
		}
	}
}

size_t bitmap_font_break_line(const char *text, size_t columns, const char **rest)
{
	size_t length = strnlen(text, columns + 1);
	const char *gap = memchr(text, '\n', length);

	if (!gap && length > columns)
		gap = memrchr(text, ' ', length);
	length = gap ? (size_t)(gap - text) : MIN(length, columns);
	*rest = text + length + (gap != NULL);
	return length;
}

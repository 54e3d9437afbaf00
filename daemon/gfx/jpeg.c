/*
 * JPEG files. libjpeg fills in whatever a file lacks, and at most warns of it. So this file decides
 * whether all pixels were there, and it never reads past the data that they need.
 */
#include <endian.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
/* This one depends on jpeglib.h. */
#include <jerror.h>

#include "gfx/decoders.h"
#include "gfx/exif.h"

#define PIXEL_ORDER (BYTE_ORDER == LITTLE_ENDIAN ? JCS_EXT_BGRA : JCS_EXT_ARGB)
/* Each scan costs a pass over the image, however few bytes it has. */
#define MAX_SCANS 500
/* The pixels of a whole file may end with this many bytes that look like padding. */
#define PADDING_ALLOWED 2

struct decoder {
	struct jpeg_decompress_struct jpeg;
	struct jpeg_error_mgr errors;
	jmp_buf on_error;

	struct pool *pool;
	struct image_file *file;
	struct image *image;
	size_t borrowed;      /* from the budget */
	size_t unpadded_size; /* of the file, if padding was read; else 0 */
	struct error *error;
};

static bool fail_cut_off(struct decoder *decoder)
{
	return fail(decoder->error, ERROR_INVALID,
		    "unusable JPEG: it is cut off, or a part of it is missing");
}

static void on_error(j_common_ptr jpeg)
{
	struct decoder *decoder = jpeg->client_data;
	int code = jpeg->err->msg_code;
	char text[JMSG_LENGTH_MAX];

	jpeg->err->format_message(jpeg, text);
	if (code == JERR_OUT_OF_MEMORY)
		(void)fail_memory(decoder->error);
	else if (code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC || code == JWRN_JPEG_EOF)
		fail_cut_off(decoder);
	else
		error_set(decoder->error, ERROR_INVALID, "unusable JPEG: %s", text);
	longjmp(decoder->on_error, 1);
}

/* Whether the flaw that libjpeg warns of leaves every pixel as it should be. */
static bool is_harmless(const struct jpeg_decompress_struct *jpeg)
{
	switch (jpeg->err->msg_code) {
	case JWRN_ADOBE_XFORM:
	case JWRN_EXTRANEOUS_DATA:
	case JWRN_JFIF_MAJOR:
	case JWRN_NOT_SEQUENTIAL:
		return true;
	case JWRN_JPEG_EOF:
		/* Only Huffman's decoder gives another warning if it then lacks data. */
		return jpeg->input_scan_number > 0 && !jpeg->arith_code;
	default:
		return false;
	}
}

static void on_message(j_common_ptr jpeg, int level)
{
	if (level < 0 && !is_harmless((j_decompress_ptr)jpeg))
		on_error(jpeg);
}

/* The whole file is in memory, so the segment is read where it lies. */
static boolean on_app1_segment(j_decompress_ptr jpeg)
{
	struct image_file *file = ((struct decoder *)jpeg->client_data)->file;
	const uint8_t *start = jpeg->src->next_input_byte;
	size_t left = jpeg->src->bytes_in_buffer;
	size_t length = left < 2 ? 2 : (size_t)MAX(start[0] << 8 | start[1], 2);

	if (length <= left && !file->orientation)
		file->orientation = exif_orientation(start + 2, length - 2);
	jpeg->src->skip_input_data(jpeg, (long)length);
	return TRUE;
}

/* libjpeg holds some rows of each component. With several scans it holds every coefficient too. */
static bool borrow_memory(struct decoder *decoder)
{
	const struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
	uint64_t size = 0;

	for (int i = 0; i < jpeg->num_components; i++) {
		const jpeg_component_info *component = &jpeg->comp_info[i];

		size += (uint64_t)jpeg->image_width * (uint64_t)jpeg->max_v_samp_factor * 2 *
			DCTSIZE;
		if (jpeg->buffered_image)
			size += (uint64_t)(component->width_in_blocks + MAX_SAMP_FACTOR) *
				(component->height_in_blocks + MAX_SAMP_FACTOR) * sizeof(JBLOCK);
	}
	size = MIN(size, SIZE_MAX);
	if (!budget_take(decoder->pool->budget, (size_t)size, decoder->error)) {
		error_locate(decoder->error, "decoding a %sJPEG of %ux%u pixels",
			     jpeg->progressive_mode ? "progressive " : "", jpeg->image_width,
			     jpeg->image_height);
		return false;
	}
	decoder->borrowed = (size_t)size;
	return true;
}

/*
 * A download that stopped can leave a file of full size, with zeroes for the rest. Those decode as
 * pixels. The sign is that the scan ends inside a run of equal bytes, and not at a marker. Gives
 * the file's size without that run, or 0 if there is no such sign.
 */
static size_t size_without_padding(const struct decoder *decoder)
{
	const struct jpeg_source_mgr *source = decoder->jpeg.src;
	const uint8_t *bytes = decoder->file->bytes;

	if (decoder->jpeg.unread_marker || source->bytes_in_buffer == 0)
		return 0;

	size_t read = decoder->file->size - source->bytes_in_buffer, start = read;

	while (start > 0 && bytes[start - 1] == bytes[read])
		start--;
	return read - start > PADDING_ALLOWED ? start + PADDING_ALLOWED : 0;
}

static bool has_all_scans(const struct jpeg_decompress_struct *jpeg)
{
	for (int i = 0; i < jpeg->num_components; i++) {
		/* A component gets its table with its first scan. */
		if (!jpeg->comp_info[i].quant_table)
			return false;
		for (int j = 0; jpeg->progressive_mode && j < DCTSIZE2; j++) {
			if (jpeg->coef_bits[i][j] != 0)
				return false;
		}
	}
	return true;
}

static bool read_scans(struct decoder *decoder)
{
	struct jpeg_decompress_struct *jpeg = &decoder->jpeg;

	for (;;) {
		int status = jpeg_consume_input(jpeg);

		if (jpeg->input_scan_number > MAX_SCANS)
			return fail(decoder->error, ERROR_INVALID,
				    "unusable JPEG: it has more than %d scans", MAX_SCANS);
		if (status == JPEG_REACHED_EOI)
			return fail_cut_off(decoder);
		if (status == JPEG_SCAN_COMPLETED && has_all_scans(jpeg))
			return jpeg_start_output(jpeg, jpeg->input_scan_number);
	}
}

/* In CMYK as Adobe's programs save it and Tiled reads it, 255 means no ink. */
static void convert_from_cmyk(uint32_t *pixels, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		uint32_t cmyk = be32toh(pixels[i]);

		pixels[i] = 0xff000000 | pixel_premultiply(cmyk << 24 | cmyk >> 8);
	}
}

static void read_rows(struct jpeg_decompress_struct *jpeg, struct image *image)
{
	while (jpeg->output_scanline < jpeg->output_height) {
		uint32_t *row = &image->pixels[(size_t)jpeg->output_scanline * jpeg->output_width];

		jpeg_read_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)row }, 1);
		if (jpeg->out_color_space == JCS_CMYK)
			convert_from_cmyk(row, jpeg->output_width);
	}
}

static bool decode(struct decoder *decoder, int32_t max_side)
{
	struct jpeg_decompress_struct *jpeg = &decoder->jpeg;

	if (setjmp(decoder->on_error))
		return false;
	jpeg_create_decompress(jpeg);
	jpeg_mem_src(jpeg, decoder->file->bytes, decoder->file->size);
	jpeg_set_marker_processor(jpeg, JPEG_APP0 + 1, on_app1_segment);
	jpeg_read_header(jpeg, TRUE);
	jpeg->buffered_image = jpeg_has_multiple_scans(jpeg);
	if (jpeg->out_color_space != JCS_CMYK)
		jpeg->out_color_space = PIXEL_ORDER;

	struct size size = { (int32_t)jpeg->image_width, (int32_t)jpeg->image_height };

	decoder->image = image_create_within(decoder->pool, size, max_side, decoder->error);
	if (!decoder->image || !borrow_memory(decoder))
		return false;
	jpeg_start_decompress(jpeg);
	if (jpeg->buffered_image && !read_scans(decoder))
		return false;
	read_rows(jpeg, decoder->image);
	decoder->unpadded_size = size_without_padding(decoder);
	return true;
}

struct image *jpeg_decode(struct pool *pool, struct image_file *file, int32_t max_side,
			  struct error *error)
{
	struct decoder decoder = { .pool = pool, .file = file, .error = error };

	decoder.jpeg.err = jpeg_std_error(&decoder.errors);
	decoder.jpeg.client_data = &decoder;
	decoder.errors.error_exit = on_error;
	decoder.errors.emit_message = on_message;

	bool ok = decode(&decoder, max_side);

	jpeg_destroy_decompress(&decoder.jpeg);
	budget_give(pool->budget, decoder.borrowed);
	if (ok && !decoder.unpadded_size)
		return decoder.image;
	pool_free(pool, decoder.image);
	if (!ok)
		return NULL;
	/*
	 * libjpeg reads ahead, so only a try without the padding tells whether pixels came from it.
	 */
	file->size = decoder.unpadded_size;
	return jpeg_decode(pool, file, max_side, error);
}

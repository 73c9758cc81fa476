package realtime

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/maphash"
	"math"
	"sync"
)

// A frame is a message as it goes on the wire, its WebSocket header included. A server's frames are not
// masked, so one serves every socket as it is. The library would take three locks and make a copy for each.
type frame []byte

// The first byte of a frame that is a whole message (RFC 6455, section 5.2).
const (
	textFrame  = 0x81
	closeFrame = 0x88
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func recycle(buffer *bytes.Buffer) {
	if buffer.Reset(); buffer.Cap() <= 16<<10 {
		buffers.Put(buffer)
	}
}

func appendFrame(to *bytes.Buffer, message any) {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err) // messages are plain data
	}
	header := append(to.AvailableBuffer(), textFrame)
	switch n := len(data); {
	case n < 126:
		header = append(header, byte(n))
	case n <= math.MaxUint16:
		header = binary.BigEndian.AppendUint16(append(header, 126), uint16(n))
	default:
		header = binary.BigEndian.AppendUint64(append(header, 127), uint64(n))
	}
	to.Write(header)
	to.Write(data)
}

func encode(message any) frame {
	var buffer bytes.Buffer
	appendFrame(&buffer, message)
	return buffer.Bytes()
}

var hashSeed = maphash.MakeSeed()

// stamped is a frame with its hash.
type stamped struct {
	frame frame
	hash  uint64
}

func stamp(message any) stamped {
	f := encode(message)
	return stamped{f, maphash.Bytes(hashSeed, f)}
}

package probe

import (
	"encoding/binary"
	"errors"
	"math"
)

// A stored Memory is a format byte and then, for each bracket, big-endian: its threshold (8 bytes),
// its edges (8 each), the number of probes (4) and their times (8 each). Stores outlive releases,
// so any change needs a new format byte.
const (
	format     = 1
	headerSize = 28
)

var errDamaged = errors.New("a buyer's probe brackets are damaged")

// Encode returns the Memory in its stored form.
func (m *Memory) Encode() []byte {
	data := append(make([]byte, 0, 1+len(m.brackets)*(headerSize+32)), format)
	for _, b := range m.brackets {
		data = binary.BigEndian.AppendUint64(data, b.threshold)
		data = binary.BigEndian.AppendUint64(data, math.Float64bits(b.declined))
		data = binary.BigEndian.AppendUint64(data, math.Float64bits(b.accepted))
		data = binary.BigEndian.AppendUint32(data, uint32(len(b.probes)))
		for _, at := range b.probes {
			data = binary.BigEndian.AppendUint64(data, uint64(at))
		}
	}
	return data
}

// Decode reads what Encode wrote. No data is an empty Memory.
func Decode(data []byte) (Memory, error) {
	var m Memory
	if len(data) == 0 {
		return m, nil
	}
	if data[0] != format {
		return Memory{}, errDamaged
	}
	for data = data[1:]; len(data) > 0; {
		if len(data) < headerSize {
			return Memory{}, errDamaged
		}
		b := bracket{
			threshold: binary.BigEndian.Uint64(data),
			declined:  math.Float64frombits(binary.BigEndian.Uint64(data[8:])),
			accepted:  math.Float64frombits(binary.BigEndian.Uint64(data[16:])),
		}
		count := binary.BigEndian.Uint32(data[24:])
		data = data[headerSize:]
		if count == 0 || uint64(count) > uint64(len(data)/8) {
			return Memory{}, errDamaged
		}
		b.probes = make([]int64, count)
		for i := range b.probes {
			b.probes[i], data = int64(binary.BigEndian.Uint64(data)), data[8:]
		}
		m.brackets = append(m.brackets, b)
	}
	return m, nil
}
